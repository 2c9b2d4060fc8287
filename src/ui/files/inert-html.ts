const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
const KEPT = new Set(
  'html head body style div span p br hr h1 h2 h3 h4 h5 h6 a b i u s em strong small sub sup mark code pre blockquote ul ol li dl dt dd table caption colgroup col thead tbody tfoot tr th td img figure figcaption section article header footer main nav aside address center font details summary label'.split(
    ' ',
  ),
);
const DROPPED = new Set([
  'script',
  'title',
  'template',
  'noscript',
  'iframe',
  'object',
  'svg',
  'math',
  'select',
  'textarea',
]);
const ATTRIBUTES =
  /^(?:class|id|style|colspan|rowspan|align|valign|width|height|border|cellpadding|cellspacing|bgcolor|color|dir|lang|alt|start|open)$/;

/**
 * A page that can only be looked at. The frame's sandbox stops scripts and the policy stops loads;
 * neither stops a link, a refresh or a hint to connect, so only plain markup is kept.
 */
export function inertHtml(html: string): string {
  const page = new DOMParser().parseFromString(html, 'text/html');
  for (const element of Document.prototype.querySelectorAll.call(page, '*')) {
    const tag = element.localName;
    // A form's fields can shadow its methods.
    if (DROPPED.has(tag)) element.remove();
    else if (!KEPT.has(tag)) {
      const children = Reflect.get(Node.prototype, 'childNodes', element) as NodeList;
      Element.prototype.replaceWith.call(element, ...children);
    } else {
      for (const { name, value } of [...element.attributes]) {
        const embedded = name === 'src' && value.startsWith('data:image/');
        if (!embedded && !ATTRIBUTES.test(name)) element.removeAttribute(name);
      }
    }
  }
  const head = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><style>body{font-family:system-ui,sans-serif}</style>`;
  return `<!doctype html>${head}${page.documentElement.outerHTML}`;
}
