package a

func f(w W, r *R) {
	ctx := context.Background()
	run(ctx)
}
