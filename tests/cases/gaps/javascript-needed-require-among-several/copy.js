const { join } = require("path");
const { readFile, writeFile } = require("fs/promises");
const { tmpdir } = require("os");

async function copy(name) {
  await writeFile(join(tmpdir(), name), await readFile(name));
}
