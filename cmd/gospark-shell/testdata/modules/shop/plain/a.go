package plain

import "strings"

func Shout(s string) string { return strings.ToUpper(s) + mark }
