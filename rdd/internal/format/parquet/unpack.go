package parquet

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/parquet-go/parquet-go"
	meta "github.com/parquet-go/parquet-go/format"
	"github.com/pierrec/lz4/v4"

	"github.com/gospark-shell/gospark/rdd/internal/compression"
)

// unpack decompresses data into out, which has the size that the page's header gives, and returns the true size.
func unpack(codec meta.CompressionCodec, out, data []byte) (size int) {
	var err error
	switch {
	case codec == meta.Uncompressed || len(data) == 0:
		size = copy(out, data)
	case codec == meta.Lz4 && unpackHadoop(out, data):
		size = len(out)
	case codec == meta.Lz4 || codec == meta.Lz4Raw: // some writers of LZ4 leave out Hadoop's framing
		size, err = lz4.UncompressBlock(data, out)
	case codec == meta.Snappy || codec == meta.Gzip || codec == meta.Brotli || codec == meta.Zstd:
		if stated, _ := binary.Uvarint(data); codec == meta.Snappy && stated > uint64(len(out)) {
			panic(errDamaged)
		}
		data, err = parquet.LookupCompressionCodec(codec).Decode(out, data)
		size = copy(out, data) // which as a rule is there already
	case codec == meta.LZO:
		panic(errors.New("it is compressed with LZO, which is not read"))
	default:
		panic(fmt.Errorf("it is compressed with the unknown codec number %d", codec))
	}
	if err != nil {
		panic(errDamaged)
	}
	return size
}

func unpackHadoop(out, data []byte) bool {
	if len(data) < 4 || int(binary.BigEndian.Uint32(data)) > len(out) {
		return false
	}
	blocks, err := compression.HadoopLZ4.NewReader(bytes.NewReader(data))
	if err == nil {
		_, err = io.ReadFull(blocks, out)
	}
	return err == nil
}
