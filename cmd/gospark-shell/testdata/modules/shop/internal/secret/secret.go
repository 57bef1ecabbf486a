package secret

func Ten() int { return 10 }
