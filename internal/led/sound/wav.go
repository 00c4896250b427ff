package sound

import (
	"encoding/binary"
	"math"

	"tetris/internal/led/sim"
)

// The sound is mono, with signed samples of 16 bits.
const (
	SampleRate  = 44100
	sampleBytes = 2
)

// MaxLength is the longest sound that is saved. A WAV file's sizes have 32 bits, which hold a little more.
const MaxLength = 12 * 60 * 60 * sim.Second

// unknownSize stands for the size of sound that is still coming. Players then read to the end of the stream.
const unknownSize = math.MaxUint32 - wavHeaderSize

const wavHeaderSize = 44

// wavHeader returns the start of a WAV file with some bytes of samples.
func wavHeader(dataSize uint32) []byte {
	const formatSize, pcm, channels = 16, 1, 1
	order := binary.LittleEndian
	b := order.AppendUint32([]byte("RIFF"), dataSize+wavHeaderSize-8)
	b = order.AppendUint32(append(b, "WAVEfmt "...), formatSize)
	b = order.AppendUint16(order.AppendUint16(b, pcm), channels)
	b = order.AppendUint32(order.AppendUint32(b, SampleRate), SampleRate*sampleBytes)
	b = order.AppendUint16(order.AppendUint16(b, sampleBytes), 8*sampleBytes)
	return order.AppendUint32(append(b, "data"...), dataSize)
}
