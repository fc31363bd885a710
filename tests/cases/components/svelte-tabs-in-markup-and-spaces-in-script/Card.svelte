<script>
onMount(() => {
    if (node) {
        node.focus();
        ready = true;
        count += 1;
    }
});
</script>

<Paper
	bind:node
	class={cx(root)}
/>
