// This program writes the AVX2 twins of the portable kernel. It is a module of its own, so that canvass does
// not depend on avo.
package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The layout of a run.
const (
	strips, weight, most, table = 0, 4, 8, 12
	runSize                     = 16
)

const lanes = 64

func at(base reg.Register, offset int) operand.Mem { return operand.Mem{Base: base, Disp: offset} }

func zeroed() reg.VecVirtual {
	y := b.YMM()
	b.VPXOR(y, y, y)
	return y
}

func main() {
	b.ConstraintExpr("!purego")
	sumTile()
	divide()
	lower()
	b.Generate()
}

func divide() {
	b.TEXT("divideAVX2", b.NOSPLIT, "func(sums, shared *byte, unit float64, into *byte)")
	sums, counts := b.Load(b.Param("sums"), b.GP64()), b.Load(b.Param("shared"), b.GP64())
	into, unit := b.Load(b.Param("into"), b.GP64()), b.YMM()
	given, _ := b.Param("unit").Resolve()
	b.VBROADCASTSD(given.Addr, unit)
	b.Comment("0/0 converts to 1<<31, as does 1<<31 itself, and that is the farthest distance.")
	for i := range lanes / 4 {
		sum, shared := b.YMM(), b.YMM()
		b.VCVTDQ2PD(at(sums, 16*i), sum)
		b.VMULPD(unit, sum, sum)
		b.VCVTDQ2PD(at(counts, 16*i), shared)
		b.VDIVPD(shared, sum, sum)
		b.VCVTTPD2DQY(sum, sum.AsX())
		b.VMOVDQU(sum.AsX(), at(into, 16*i))
	}
	b.VZEROUPPER()
	b.RET()
}

func lower() {
	b.TEXT("lowerAVX2", b.NOSPLIT, "func(least, by *uint32, count int) uint32")
	least, by, i := b.Load(b.Param("least"), b.GP64()), b.Load(b.Param("by"), b.GP64()), b.Load(b.Param("count"), b.GP64())
	smallest, x := b.YMM(), b.YMM()
	b.VMOVDQU(at(by, 0), smallest)
	b.Comment("From the end, eight at a time. The last step may overlap the one before.")
	zero := b.GP64()
	b.XORQ(zero, zero)
	b.Label("eight")
	b.SUBQ(operand.Imm(8), i)
	b.CMOVQMI(zero, i)
	own := operand.Mem{Base: least, Index: i, Scale: 4}
	b.VMOVDQU(operand.Mem{Base: by, Index: i, Scale: 4}, x)
	b.VPMINUD(x, smallest, smallest)
	b.VPMINUD(own, x, x)
	b.VMOVDQU(x, own)
	b.JG(operand.LabelRef("eight"))

	b.VEXTRACTI128(operand.Imm(1), smallest, x.AsX())
	b.VPMINUD(x.AsX(), smallest.AsX(), smallest.AsX())
	for _, order := range []uint64{0b01001110, 0b10110001} {
		b.VPSHUFD(operand.Imm(order), smallest.AsX(), x.AsX())
		b.VPMINUD(x.AsX(), smallest.AsX(), smallest.AsX())
	}
	result := b.GP32()
	b.VMOVD(smallest.AsX(), result)
	b.Store(result, b.ReturnIndex(0))
	b.VZEROUPPER()
	b.RET()
}

func sumTile() {
	b.TEXT("sumTileAVX2", b.NOSPLIT, "func(runs []byte, person, tile, lookUp, t *byte)")
	run, runs := b.Load(b.Param("runs").Base(), b.GP64()), b.Load(b.Param("runs").Len(), b.GP64())
	person, tile := b.Load(b.Param("person"), b.GP64()), b.Load(b.Param("tile"), b.GP64())
	lookUp, bytes := b.Load(b.Param("lookUp"), b.GP64()), b.AllocLocal(lanes)
	var totals [lanes / 8]reg.VecVirtual
	for i := range totals {
		totals[i] = zeroed()
	}

	b.Label("run")
	sums, left, own := []reg.VecVirtual{zeroed(), zeroed()}, b.GP64(), b.GP64()
	ours, theirs, x, limit := b.YMM(), b.YMM(), b.YMM(), b.YMM()
	b.Comment("The run's strips are counted up to 0 from its end.")
	b.MOVL(at(run, strips), left.As32())
	b.IMUL3Q(operand.U32(lanes), left, left)
	b.ADDQ(left, person)
	b.ADDQ(left, tile)
	b.NEGQ(left)
	answer := operand.Mem{Base: person, Index: left, Scale: 1}
	nextStrip := func(label string) {
		b.ADDQ(operand.Imm(lanes), left)
		b.JNZ(operand.LabelRef(label))
	}
	b.MOVLQSX(at(run, table), own)
	b.TESTQ(own, own)
	b.JS(operand.LabelRef("wide"))
	b.ADDQ(lookUp, own)

	b.Comment("Up to 16 values: look the distance up. A byte with its top bit set looks up 0.")
	b.Label("narrow")
	row := b.GP64()
	b.MOVBQZX(answer, row)
	b.ADDQ(row, row)
	b.VBROADCASTI128(operand.Mem{Base: own, Index: row, Scale: 8}, ours)
	for half, sum := range sums {
		b.VPSHUFB(at(tile, 32*half).Idx(left, 1), ours, x)
		b.VPADDB(x, sum, sum)
	}
	nextStrip("narrow")
	b.JMP(operand.LabelRef("add"))

	b.Label("wide")
	b.VPBROADCASTD(at(run, most), limit)
	none := zeroed()
	b.Label("subtract")
	b.VPBROADCASTB(answer, ours)
	for half, sum := range sums {
		b.VMOVDQU(at(tile, 32*half).Idx(left, 1), theirs)
		b.VPSUBB(ours, theirs, x)
		b.VPABSB(x, x)
		b.VPMINUB(limit, x, x)
		b.VPOR(ours, theirs, theirs)
		b.VPBLENDVB(theirs, none, x, x)
		b.VPADDB(x, sum, sum)
	}
	nextStrip("subtract")

	b.Comment("Widen the run's bytes into the totals.")
	b.Label("add")
	for half, sum := range sums {
		b.VMOVDQU(sum, bytes.Offset(32*half))
	}
	b.VPBROADCASTD(at(run, weight), limit)
	for i, total := range totals {
		b.VPMOVZXBD(bytes.Offset(8*i), x)
		b.VPMULLD(limit, x, x)
		b.VPADDD(x, total, total)
	}
	b.ADDQ(operand.Imm(runSize), run)
	b.DECQ(runs)
	b.JNZ(operand.LabelRef("run"))

	t := b.Load(b.Param("t"), b.GP64())
	for i, total := range totals {
		b.VMOVDQU(total, at(t, 32*i))
	}
	b.VZEROUPPER()
	b.RET()
}
