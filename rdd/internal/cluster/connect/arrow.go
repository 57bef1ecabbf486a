package connect

import (
	"encoding/binary"
	"fmt"

	flatbuffers "github.com/google/flatbuffers/go"
)

// texts returns the values of an Arrow stream that has one column, of strings
// and without nulls. The Arrow library would slow every start of the shell.
func texts(stream []byte) (values [][]byte, err error) {
	defer func() {
		if recovered := recover(); recovered != nil {
			err = fmt.Errorf("the server sent a malformed Arrow batch: %v", recovered)
		}
	}()
	// The places of fields in the tables Message and RecordBatch.
	const headerType, header, bodyLength, rows, buffers = 6, 8, 10, 4, 8
	const isRecordBatch = 3
	for len(stream) > 8 {
		size := binary.LittleEndian.Uint32(stream[4:])
		meta, rest := stream[8:8+size], stream[8+size:]
		message := flatbuffers.Table{Bytes: meta, Pos: flatbuffers.GetUOffsetT(meta)}
		body := rest[:message.GetInt64Slot(bodyLength, 0)]
		stream = rest[len(body):]
		if message.GetByteSlot(headerType, 0) != isRecordBatch {
			continue
		}
		var batch flatbuffers.Table
		message.Union(&batch, flatbuffers.UOffsetT(message.Offset(header)))
		list := batch.Vector(flatbuffers.UOffsetT(batch.Offset(buffers)))
		offsets, data := body[batch.GetInt64(list+16):], body[batch.GetInt64(list+32):]
		for i := range batch.GetInt64Slot(rows, 0) {
			values = append(values, data[binary.LittleEndian.Uint32(offsets[4*i:]):binary.LittleEndian.Uint32(offsets[4*i+4:])])
		}
	}
	return values, nil
}
