"use strict"

const { READ, Tracker } = require("@kit/scope-utils")

module.exports = {
    create(context) {
        return new Tracker(context).find(READ)
    },
}
