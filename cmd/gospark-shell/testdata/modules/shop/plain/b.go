package plain

var mark = "!"

func Fail() { panic("here") }
