package batch

// Extent is what is known of a column's values in some rows, without reading them. The
// zero Extent knows nothing.
type Extent struct {
	// Bounds is the zero Vector, or has two values of the column's type. No value that is
	// present, other than a NaN, is less than the first or greater than the second, whether
	// by Go's operators or by Compare.
	Bounds Vector
	// NoneMissing and AllMissing are set where they are certain.
	NoneMissing, AllMissing bool
	// NoNaN is set where it is certain that no float is a NaN.
	NoNaN bool
}

// Parts lists the keys of an object that are wanted, and what is wanted of each one's value.
// Nil wants the whole value. A value that is not an object is wanted whole.
type Parts map[string]Parts
