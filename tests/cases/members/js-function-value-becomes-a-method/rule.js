module.exports = {
  meta: {
    type: 'problem',
  },
  create: function (context) {
    const seen = new Set();
    return watch(context, seen);
  },
};
