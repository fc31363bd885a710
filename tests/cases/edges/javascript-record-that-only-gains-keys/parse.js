function parse(nodes, acc) {
  if (!nodes.length) {
    return acc;
  }

  acc.push({
    value: text(nodes)
  });
  acc.push({
    end: true
  });
  return acc;
}
