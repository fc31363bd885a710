package limiter

import (
	"sync"
	"time"
)

type Bucket struct {
	mu     sync.Mutex
	tokens int
}

type Window struct {
	hits []time.Time
}

// Allow takes a token.
func (b *Bucket) Allow() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.tokens--
	return b.tokens >= 0
}

func (w *Window) Allow() bool {
	w.hits = append(w.hits, time.Now())
	return len(w.hits) <= 100
}

func period(unit string) time.Duration {
	switch unit {
	case "second":
		return time.Second
	case "minute":
		return time.Minute
	}
	return 0
}
