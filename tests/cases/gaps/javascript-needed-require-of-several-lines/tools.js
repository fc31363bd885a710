const path = require("path");
const {
  readFile,
  writeFile,
} = require("fs/promises");

async function copy(name) {
  await writeFile(path.join("out", name), await readFile(name));
}
