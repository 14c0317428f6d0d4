import fc from "fast-check";
import { expect, test } from "vitest";
import { CodeWriter, Label } from "../../src/format/code/code-writer.js";
import { Head, OPCODES } from "../../src/format/code/opcodes.js";
import { encodeText } from "../../src/format/codec/ansi.js";
import { layout } from "../../src/format/codec/layout.js";
import { storedId } from "../../src/format/codec/library-id.js";
import { decodeText } from "../../src/format/codec/text.js";
import { readLla, storedLla, storedScale, viewOf } from "../../src/format/codec/units.js";
import { ByteWriter } from "../../src/format/codec/writer.js";
import { writeBgl } from "../../src/format/container/file-writer.js";
import { identify } from "../../src/format/container/header.js";
import { readObjects } from "../../src/format/records/objects.js";

const hex = (bytes) => Buffer.from(bytes).toString("hex");
const spaced = (text) => text.replaceAll(" ", "");

test("a record is written with its constants, its size and its padding, and reads back", () => {
  const form = layout("u8=7 length:size8 low:s24 ident:spaced*3 name:string*4");
  const out = new ByteWriter();
  out.record(form, { low: -2, ident: "é", name: "mast" });
  expect(hex(out.bytes)).toBe(spaced("07 10 feffff e92020 6d617374 00000000"));
  expect(form.read(out.view, 0)).toEqual({ length: 16, low: -2, ident: "é", name: "mast" });
  expect(form.read(out.view, 0, 4)).toEqual({ length: 16, low: 0, ident: "", name: "" });
});

test("a number of any sign and width is written in two's complement", () => {
  fc.assert(
    fc.property(fc.maxSafeInteger(), fc.integer({ min: 1, max: 8 }), (value, size) => {
      const [out, expected] = [new ByteWriter(), Buffer.alloc(8)];
      out.put(value, size);
      expected.writeBigInt64LE(BigInt(value));
      expect(hex(out.bytes)).toBe(hex(expected.subarray(0, size)));
    }),
  );
});

test("labels count from the opcode, forward and back, in a head and in an item", () => {
  const [start, done] = [new Label(), new Label()];
  const code = new CodeWriter()
    .place(start)
    .op("NOOP")
    .op("CASE", { variable: 0x28c, default: done }, [{ target: start }, { target: done }])
    .op("BGL_JUMP_32", { target: start })
    .place(done);
  expect(hex(code.finish())).toBe(spaced("0200  0300 0200 8c02 1200 feff 1200  8800 f2ffffff"));
});

test("counts and lengths are worked out from items or from bytes", () => {
  const code = new CodeWriter()
    .op("DRAW_TRI", { vertices: 3 }, Uint16Array.of(0, 1, 2))
    .op("GENERIC_OBJECT", { type: 501 }, Uint8Array.of(1, 2))
    .op("BGL_LIBRARY_CALL", storedId("00000001 00000002 00000003 FFFFFFFF"));
  expect(hex(code.finish())).toBe(
    spaced("b900 0000 0300 0300 0000 0100 0200  a000 0800 f501 0102  6300 0000 01000000 02000000 03000000 ffffffff"),
  );
});

test("a label beyond the reach of its field is refused", () => {
  const far = new Label();
  const code = new CodeWriter().op("JUMP", { target: far }).op("VERTEX_LIST", {}, new Float32Array(8 * 1024));
  expect(() => code.place(far).finish()).toThrow("32780 bytes away");
});

test("a written file gives back its object and its position", () => {
  const at = { lat: -33.9461, lon: -70.7858, altitudeMetres: -12.25 };
  const code = new CodeWriter().op("SCALE", { scale: storedScale(0.5), ...storedLla(at) }).finish();
  const file = writeBgl([{ at, range: 20, code }]);
  const view = viewOf(file);
  const faults = [];
  const [object, ...others] = readObjects(view, identify(file).header.pointers.objects, (...fault) =>
    faults.push(fault),
  );
  expect([others, faults, object.range, object.end - object.codeOffset]).toEqual([[], [], 20, 32]);
  expect(Head.SCALE.read(view, object.codeOffset).scale).toBe(0x20000);
  const read = readLla(view, object.codeOffset + Head.SCALE.at.lla);
  for (const part in at) expect(read[part]).toBeCloseTo(at[part], 8);
  expect(object.at.lon).toBeCloseTo(at.lon, 6);
});

test("every instruction that has somewhere to fail to is a test, and every flow has its operand", () => {
  const operandOf = { test: "fail", jump: "target", call: "target", queue: "target", skip: "end", case: "default" };
  for (const { name, head, flow } of OPCODES) {
    expect("fail" in head.at, name).toBe(flow === "test");
    if (flow in operandOf) expect(head.at, name).toHaveProperty(operandOf[flow]);
  }
});

test("text is the same however its file was saved", () => {
  const text = "Zürich – 5 €\r\n";
  const wide = Buffer.from(`\ufeff${text}`, "utf16le");
  const ansi = Buffer.from("5afc72696368209620352080 0d0a".replace(" ", ""), "hex");
  for (const file of [ansi, Buffer.from(text), Buffer.from(`\ufeff${text}`), wide, Buffer.from(wide).swap16()]) {
    expect(decodeText(file)).toBe(text);
  }
  expect(hex(encodeText(`${text}Ж`))).toBe(`${hex(ansi)}3f`);
});
