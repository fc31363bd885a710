export default {
    events: {
        name: 'click',

        target() {
            return this.selector;
        },

        handler(e) {
            this.show(e.target);
        },
    },
};
