export default {
    events: {
        beforeshow({ target }) {
            mark(target);
        },

        hidden({ target }) {
            unmark(target);
        },
    },
};
