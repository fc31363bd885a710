<script lang="ts">
  export let value = 0;

  function up() {
    value += 1;
  }

  function down() {
    value -= 1;
  }
</script>

<button on:click={down}>-</button>
<output>{value}</output>
<button on:click={up}>+</button>

<style>
  button {
    width: 2rem;
  }

  output {
    padding: 0 1rem;
  }
</style>
