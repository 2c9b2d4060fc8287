const receipt = (shop: string, date: string, items: [string, number][]) =>
  [
    shop,
    `Date: ${date}`,
    '',
    ...items.map(([item, price]) => `${item}: ${price.toFixed(2)}`),
    '',
    `Total: ${items.reduce((sum, [, price]) => sum + price, 0).toFixed(2)}`,
    '',
  ].join('\n');

/** A small household's papers, all made up. */
export const sampleFiles: Record<string, string> = {
  'samples/receipts/2026-03-07-garden-centre.txt': receipt(
    'Larkfield Garden Centre',
    '2026-03-07',
    [
      ['Compost, 40 litres', 8.5],
      ['Tomato seedlings', 6],
      ['Watering can', 14.25],
    ],
  ),
  'samples/receipts/2026-03-19-cycle-shop.txt': receipt('Spoke and Bell Cycles', '2026-03-19', [
    ['Brake pads', 18],
    ['Fitting', 15],
  ]),
  'samples/receipts/2026-04-02-bookshop.txt': receipt('Harbour Books', '2026-04-02', [
    ['Coastal walking guide', 12.99],
    ['Map', 9.5],
  ]),
  'samples/spending.csv': `date,shop,category,amount
2026-03-02,Corner Market,Food,41.80
2026-03-07,Larkfield Garden Centre,Garden,28.75
2026-03-11,City Transit,Transport,32.00
2026-03-16,Corner Market,Food,56.15
2026-03-19,Spoke and Bell Cycles,Transport,33.00
2026-03-28,The Bakehouse,Food,9.40
2026-04-02,Harbour Books,Books,22.49
2026-04-06,Corner Market,Food,47.30
2026-04-12,Larkfield Garden Centre,Garden,19.90
2026-04-15,City Transit,Transport,32.00
`,
  'samples/notes/cottage.md': `# The cottage in June

## Getting there

Take the coast train to Saltmere, then bus 14 to the lifeboat station. The last bus leaves at 18:40.

## Keys

The keys are with the cafe next door, which closes at 17:00. After that, ring the bell at the blue house.

## House rules

Recycling goes out on Thursday evening. Dogs are welcome downstairs.
`,
  'samples/notes/packing.md': '# To pack\n\n- Walking boots\n- Rain jacket\n- Binoculars\n',
};

export const sampleRequests = [
  'When does the last bus to the cottage leave?',
  'What is the total amount for each category in spending.csv?',
  'Add Sun cream to packing.md',
  'Rename cottage.md to holiday.md',
];
