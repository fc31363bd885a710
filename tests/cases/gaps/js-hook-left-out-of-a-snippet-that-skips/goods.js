export default {
  data() {
    const list = []
    return { list, total: 0 }
  },
  created() {
    this.getList()
  },
  methods: {
    getList() {
      fetchGoods().then(this.show)
    },
    remove(id) {
      dropGoods(id)
    },
  },
}

import './goods.css'

export function label(item) {
  return item.name
}
