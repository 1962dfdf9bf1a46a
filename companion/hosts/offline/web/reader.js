// The photo reader's worker: what companion/photo/runtime.py is on a computer.
const CELL = 32, LEAST_SIDE = 5 * CELL;
let ort, model, photo;

const bytesOf = async name => {
  const response = await fetch(`photo/${name}`);
  if (!response.ok) throw new Error(`${name}: HTTP ${response.status}`);
  return response.arrayBuffer();
};

const signsIn = async (rgb, height, width) => (await model.run({photo: new ort.Tensor("uint8", rgb, [height, width, 3])})).signs;

async function load() {
  if (model) return {};
  const parts = [import("./photo/ort.js"), bytesOf("ort.wasm"), bytesOf("reader.onnx")];
  const [runtime, wasmBinary, weights] = await Promise.all(parts);
  ort = runtime;
  // More threads need headers that a static host cannot set.
  Object.assign(ort.env.wasm, {numThreads: 1, wasmBinary});
  model = await ort.InferenceSession.create(weights);
  // The browser compiles fast code only for what has run, so a small blank goes first.
  await signsIn(new Uint8Array(3 * LEAST_SIDE ** 2), LEAST_SIDE, LEAST_SIDE);
  return {};
}

function drawn(scale, padded = side => side) {
  const [width, height] = [photo.width, photo.height].map(side => Math.max(1, Math.round(side * scale)));
  const canvas = new OffscreenCanvas(padded(width), padded(height));
  const pen = canvas.getContext("2d", {willReadFrequently: true});
  pen.imageSmoothingQuality = "high";
  pen.drawImage(photo, 0, 0, width, height);
  const {data} = pen.getImageData(0, 0, canvas.width, canvas.height);
  const rgb = new Uint8Array(data.length / 4 * 3);
  for (let from = 0, to = 0; to < rgb.length; from += 4, to += 3) {
    rgb[to] = data[from];
    rgb[to + 1] = data[from + 1];
    rgb[to + 2] = data[from + 2];
  }
  return {canvas, rgb};
}

const jobs = {
  load,

  async open({bytes, side}) {
    photo?.close();
    photo = await createImageBitmap(new Blob([bytes])).catch(() => null);
    if (!photo) return {cause: "damaged"};
    await load();
    const {canvas, rgb} = drawn(Math.min(1, side / Math.max(photo.width, photo.height)));
    const preview = await canvas.convertToBlob({type: "image/jpeg", quality: 0.8});
    const light = rgb.sort()[Math.floor(rgb.length * 0.99)];
    return {width: photo.width, height: photo.height, light, preview: new Uint8Array(await preview.arrayBuffer())};
  },

  async look({scale}) {
    const {canvas, rgb} = drawn(scale, side => Math.max(LEAST_SIDE, CELL * Math.ceil(side / CELL)));
    const signs = await signsIn(rgb, canvas.height, canvas.width);
    return {numbers: JSON.stringify([...signs.data]), columns: signs.dims[1]};
  },
};

onmessage = ({data, ports: [port]}) => jobs[data.job](data)
  .catch(error => ({cause: "no_reader", detail: String(error)}))
  .then(answer => port.postMessage(answer));
