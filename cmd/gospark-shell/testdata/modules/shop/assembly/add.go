package assembly

var seven = 7

func AddSeven(x int) int
