package batch

import "unsafe"

// hugePage is the usual size of one.
const hugePage = 2 << 20

// Large is make([]T, n) for an array that may be very long and is read out of
// order. On huge pages such an array misses the TLB far less, and is faulted in
// at a fraction of the cost.
func Large[T any](n int) []T {
	values := make([]T, n)
	if n > 0 {
		preferHugePages(unsafe.Pointer(&values[0]), uintptr(n)*unsafe.Sizeof(values[0]))
	}
	return values
}

// Sized returns n values of no account, in buffer's memory if that has room.
func Sized[T any](buffer []T, n int) []T {
	if n > cap(buffer) {
		buffer = Large[T](max(n, cap(buffer)+cap(buffer)/4))
	}
	return buffer[:n]
}

func preferHugePages(p unsafe.Pointer, size uintptr) {
	if skip := -uintptr(p) % hugePage; size >= skip+hugePage {
		adviseHugePages(unsafe.Slice((*byte)(unsafe.Add(p, skip)), (size-skip)&^(hugePage-1)))
	}
}
