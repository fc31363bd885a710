'use strict';

const chalk = require('chalk');

function warn(text) {
    console.log(chalk.yellow(text));
}
