package kiln

import (
	"context"

	"example.org/pottery/v2/glaze/recipes"
)

func Fire(ctx context.Context) { recipes.Load(ctx) }
