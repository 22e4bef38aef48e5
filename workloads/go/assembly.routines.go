// Package routines holds the assembly of the case go/assembly.
package routines

// WithFrame calls withoutFrame.
func WithFrame(steps int)

func withoutFrame(steps int)
