<template>
  <div class="goods">
    <el-form :model="query" inline>
      <el-form-item label="名称">
        <el-input v-model="query.name" />
      </el-form-item>
      <el-form-item label="分类">
        <el-input v-model="query.type" />
      </el-form-item>
      <el-button @click="search">搜索</el-button>
    </el-form>
    <el-table :data="list">
      <el-table-column prop="id" label="编号" />
      <el-table-column prop="name" label="名称" />
      <el-table-column prop="price" label="价格" />
      <el-table-column label="操作">
        <template #default="{ row }">
          <el-button @click="edit(row)">编辑</el-button>
          <el-button @click="del(row)">删除</el-button>
        </template>
      </el-table-column>
    </el-table>
  </div>
</template>

<script>
import { getGoods, delGoods } from '@/api/goods'

export default {
  name: 'Goods',
  data() {
    return {
      list: [],
      total: 0,
      query: {
        name: '',
        type: '',
        page: 1
      }
    }
  },
  created() {
    this.getList()
  },
  methods: {
    // 获取列表
    getList() {
      getGoods(this.query).then(res => {
        this.list = res.rows
        this.total = res.total
      })
    },
    // 搜索
    search() {
      this.query.page = 1
      this.getList()
    },
    // 编辑
    edit(row) {
      this.$router.push('/goods/' + row.id)
    },
    // 删除
    del(row) {
      delGoods(row.id).then(() => {
        this.getList()
      })
    }
  }
}
</script>

<style scoped>
.goods {
  padding: 20px;
  background: #fff;
}
.el-form {
  padding: 20px;
}
</style>
