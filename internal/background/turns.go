package background

import "context"

type turnsKey struct{}

// WithTurns returns a context under which at most n pieces of work have a turn at once.
func WithTurns(ctx context.Context, n int) context.Context {
	return context.WithValue(ctx, turnsKey{}, make(chan struct{}, n))
}

// InTurn calls think once its turn has come, so that many terminals' bots leave a
// processor for the keys. Without WithTurns that is at once. It must be brief.
func InTurn(ctx context.Context, think func()) {
	if turns, limited := ctx.Value(turnsKey{}).(chan struct{}); limited {
		turns <- struct{}{}
		defer func() { <-turns }()
	}
	think()
}
