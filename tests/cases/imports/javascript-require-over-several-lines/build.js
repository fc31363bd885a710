const path = require("path");
const { readFile, writeFile } = require("fs/promises");

async function build(name) {
  const text = await readFile(path.join("src", name));
  await writeFile(path.join("out", name), text);
}
