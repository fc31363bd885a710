<template>
  <ul class="todos">
    <li v-for="todo in todos" :key="todo.id" @click="toggle(todo)">{{ todo.text }}</li>
  </ul>
</template>

<script setup>
import { ref } from 'vue'

const todos = ref([])

function add(text) {
  todos.value.push({ id: Date.now(), text, done: false })
}

function toggle(todo) {
  todo.done = !todo.done
}
</script>

<style scoped>
.todos {
  list-style: none;
}

.todos li {
  cursor: pointer;
}
</style>
