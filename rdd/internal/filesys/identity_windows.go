package filesys

import (
	"errors"
	"os"
	"unsafe"

	"golang.org/x/sys/windows"
)

func identityOf(file *os.File) (Identity, error) {
	var info windows.ByHandleFileInformation
	var basic struct { // FILE_BASIC_INFO
		_                      [0]uint64
		_, _, written, changed windows.Filetime
		attributes, _          uint32
	}
	handle := windows.Handle(file.Fd())
	err := errors.Join(windows.GetFileInformationByHandle(handle, &info),
		windows.GetFileInformationByHandleEx(handle, windows.FileBasicInfo, (*byte)(unsafe.Pointer(&basic)), uint32(unsafe.Sizeof(basic))))
	changed := basic.changed
	if changed == (windows.Filetime{}) { // FAT has no such time
		changed = basic.written
	}
	both := func(high, low uint32) uint64 { return uint64(high)<<32 | uint64(low) }
	return Identity{uint64(info.VolumeSerialNumber), both(info.FileIndexHigh, info.FileIndexLow), int64(both(info.FileSizeHigh, info.FileSizeLow)), changed.Nanoseconds()}, err
}
