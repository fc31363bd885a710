export function setText(node, value) {
  var text = value == null ? '' : value + '';
  // @ts-expect-error
  if (text !== (node.t ??= node.nodeValue)) {
    // @ts-expect-error
    node.t = text;
    node.nodeValue = text + '';
  }
}

export const ready = true;
