// Appended to a report. It uses the page as a person would, and writes down what it finds.
const found = {};
const cells = column => [...document.querySelectorAll('tbody tr')].map(row => row.children[column].textContent);
found.headings = [...document.querySelectorAll('h2')].map(heading => heading.textContent).join();
found.images = document.images.length;
found.overflow = document.documentElement.scrollWidth > innerWidth;
found.blank = [...document.querySelectorAll('canvas')].filter(
    canvas => !canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean)).length;

if (cells(0).length) {
  document.querySelector('th button').click();
  document.querySelector('th button').click();
  found.last = cells(0)[0];
  const filter = document.querySelector('input');
  filter.value = 'failed number < 4';
  filter.dispatchEvent(new Event('input'));
  found.filtered = cells(0).join();

  const canvas = document.querySelector('canvas'), frame = canvas.getBoundingClientRect(), tooltip = document.getElementById('tip');
  for (let y = 0; y < frame.height && tooltip.hidden; y += 10) {
    canvas.dispatchEvent(new PointerEvent('pointermove', {clientX: frame.left + frame.width / 2, clientY: frame.top + y}));
  }
  found.hover = /^Trial \d+/.test(tooltip.textContent);
}
found.title = document.title;
document.body.textContent = 'FOUND ' + Object.entries(found).map(([name, value]) => `${name}=${value};`).join(' ');
