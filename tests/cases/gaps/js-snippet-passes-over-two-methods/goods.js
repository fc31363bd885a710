export default {
  data() {
    const list = []
    return { list, total: 0 }
  },
  created() {
    this.getList()
  },
  methods: {
    reset() {
      this.list = []
    },
    getList() {
      fetchGoods().then(this.show)
    },
    remove(id) {
      dropGoods(id)
    },
  },
}
