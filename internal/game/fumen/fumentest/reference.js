// Arguments: the library's folder and a job. JSON lists come in and go out.
const { decoder, encoder, Field } = require(process.argv[1]);

const letters = (field, top, bottom) => {
  let text = "";
  for (let y = top; y >= bottom; y--) for (let x = 0; x < 10; x++) text += field.at(x, y);
  return text.replaceAll("_", ".");
};

const jobs = {
  decode: (text) =>
    decoder.decode(text).map(({ field, comment, operation, flags }) => ({
      Field: letters(field, 22, 0), Below: letters(field, -1, -1), Comment: comment,
      Type: operation?.type, Rotation: operation?.rotation, X: operation?.x, Y: operation?.y,
      Lock: flags.lock, Rise: flags.rise, Mirror: flags.mirror,
    })),
  encode: (pages) =>
    encoder.encode(pages.map((p) => ({
      field: Field.create(p.Field.replaceAll(".", "_"), p.Below.replaceAll(".", "_")),
      comment: p.Comment,
      operation: p.Type ? { type: p.Type, rotation: p.Rotation, x: p.X, y: p.Y } : undefined,
      flags: { lock: p.Lock, rise: p.Rise, mirror: p.Mirror },
    }))),
};

console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(jobs[process.argv[2]])));
