// Package examples holds sample scripts and the lessons of :learn.
package examples

import "embed"

// Lessons holds the notebooks under lessons/. A name is a number, which gives
// the order, a dash, and the word by which :learn knows the lesson.
//
//go:embed lessons/*.md
var Lessons embed.FS
