// Returns what a reader could not read in the elements that arguments[0] selects: whatever is
// cut off or scrolls sideways, and text that is under 11 px or has a contrast under 4.5 to 1.
const faults = new Set();
const rgba = colour => [...colour.match(/[\d.]+/g).map(Number), 1].slice(0, 4);
const over = (top, below) => below.map((level, i) => top[i] * top[3] + level * (1 - top[3]));
const linear = level => (level <= 10.3 ? level / 3294.6 : ((level / 255 + 0.055) / 1.055) ** 2.4);
const luminance = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
const styleOf = element => element.ownerDocument.defaultView.getComputedStyle(element);

function checkText(text, pixels, ink, ground) {
  const ratio = luminance(over(ink, ground)) / luminance(ground);
  const contrast = Math.max(ratio, 1 / ratio);
  if (pixels < 10.99) faults.add(`${pixels.toFixed(1)} px: ${text}`);
  if (contrast < 4.5) faults.add(`contrast ${contrast.toFixed(1)}: ${text}`);
}

function checkHtml(element) {
  const text = [...element.childNodes].filter(node => node.nodeType === Node.TEXT_NODE)
    .map(node => node.data).join('').trim().slice(0, 40);
  if (element.clientWidth > 0 && element.scrollWidth > element.clientWidth + 1) {
    faults.add(`${element.scrollWidth} px in ${element.clientWidth}: ${element.innerText.slice(0, 40)}`);
  }
  if (/[\p{L}\p{N}]/u.test(text)) {
    const ink = rgba(styleOf(element).color);
    const layers = [];
    for (let outer = element; outer; outer = outer.parentElement) {
      ink[3] *= styleOf(outer).opacity;
      layers.unshift(rgba(styleOf(outer).backgroundColor));
    }
    const ground = layers.reduce((below, top) => over(top, below), [255, 255, 255]);
    checkText(text, parseFloat(styleOf(element).fontSize), ink, ground);
  }
}

// A script cannot look into an image, so its SVG goes into a frame of the same size and scheme.
function checkChart(image) {
  const [width, height] = [image.clientWidth, image.clientHeight];
  const frame = document.body.appendChild(document.createElement('iframe'));
  frame.style = `position:fixed;top:0;left:0;border:0;width:${width}px;height:${height}px`;
  const page = frame.contentDocument;
  const bytes = Uint8Array.from(atob(image.src.split(',')[1]), c => c.charCodeAt(0));
  page.body.style.margin = 0;
  const dark = styleOf(image).colorScheme === 'dark' ? 'min-width:0' : 'max-width:0';
  page.body.innerHTML = new TextDecoder().decode(bytes).replace('prefers-color-scheme:dark', dark);
  page.body.firstChild.style = 'display:block;width:100vw;height:100vh';
  const boxes = [];
  for (const label of page.querySelectorAll('text')) {
    const box = label.getBoundingClientRect();
    if (box.width === 0) continue;
    const text = label.textContent;
    if (box.left < -0.5 || box.right > width + 0.5 || box.top < -0.5 || box.bottom > height + 0.5) {
      faults.add(`cut off: ${text}`);
    }
    const covers = other => Math.min(box.right, other.right) - Math.max(box.left, other.left) > 3
      && Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top) > 3;
    if (boxes.some(covers)) faults.add(`covers another label: ${text}`);
    boxes.push(box);
    const below = page.elementsFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    const tile = below.find(mark => mark.getAttribute('stroke-width') > 8);
    const ground = tile ? styleOf(tile).stroke : styleOf(label.ownerSVGElement.firstChild).fill;
    const {a, b} = label.getScreenCTM();
    const pixels = parseFloat(styleOf(label).fontSize) * Math.hypot(a, b);
    checkText(text, pixels, rgba(styleOf(label).fill), rgba(ground).slice(0, 3));
  }
  if (boxes.length === 0) faults.add(`no labels: ${image.alt}`);
  frame.remove();
}

const roots = document.querySelectorAll(arguments[0]);
if (roots.length === 0) faults.add('nothing is shown');
for (const root of roots) {
  root.querySelectorAll('details').forEach(fold => fold.open = true);
  for (const element of [root, ...root.querySelectorAll('*')].filter(one => one.checkVisibility())) {
    (element.matches('.mapbook-result > img') ? checkChart : checkHtml)(element);
  }
}
return [...faults];
