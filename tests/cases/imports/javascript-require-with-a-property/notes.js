const { join } = require('path')
const { readFile } = require('fs').promises
const chalk = require('chalk')

module.exports = (name) => readFile(join('notes', name)).then(chalk.dim)
