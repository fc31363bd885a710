<template>
  <canvas/>
</template>

<script>
export default {
  methods: {
    draw () {
      paint(this.value)
    }
  }
}

function scale (n) {
  return n * 2
}
</script>
