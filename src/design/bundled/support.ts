import { agentSchema } from '../../core/agent';

const orders = [
  ['A1', 'mara@example.com', 'Four-season tent', 250, 'TR100', 'lost in transit'],
  ['A2', 'jonas@example.com', 'Head torch', 35, 'TR200', 'lost in transit'],
  ['A3', 'mara@example.com', 'Camp stove', 80, 'TR300', 'on its way, due in two days'],
  ['A4', 'ines@example.com', 'Rain shell', 95, 'TR400', 'delivered and signed for'],
].map(([id, email, item, total, tracking, shipment]) => ({
  id,
  email,
  item,
  total,
  tracking,
  shipment,
}));

const ORDERS = `const orders = JSON.parse(vars.orders);
const same = (a, b) => a.toLowerCase() === (b ?? '').trim().replace(/^#/, '').toLowerCase();`;

const THE_ORDER = `${ORDERS}
const order = orders.find((o) => same(o.id, input.order_id));
if (!order) return { error: 'There is no order ' + input.order_id + '. Use lookup_order.' };`;

const records = (name: string) => `const path = 'support/${name}.jsonl';
const lines = (await files.exists(path)) ? (await files.read(path)).split('\\n') : [];
const records = lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
const record = (entry) => files.append(path, JSON.stringify(entry) + '\\n');`;

const text = { type: 'string' };
const keepsRecords = { kind: 'script', files: 'write', folder: 'support' };

export const supportAgent = agentSchema.parse({
  name: 'support',
  description: 'An example shop assistant with invented orders: script tools, a rule and limits.',
  system_prompt:
    'You handle delivery problems for an outdoor shop. Look up the order, then track it. ' +
    'Refund only a lost parcel. Over $100, or when unsure, escalate. State only what tools return.',
  tools: [
    {
      kind: 'script',
      name: 'lookup_order',
      description: 'Find an order by id or email.',
      parameters: { order_id: { ...text, optional: true }, email: { ...text, optional: true } },
      example: { order_id: 'B7' },
      aliases: ['get_order', 'find_order'],
      parameter_aliases: { id: 'order_id', order: 'order_id' },
      vars: ['orders'],
      reach: "Shows one customer's orders",
      key_argument: 'order_id',
      verb: 'Look up',
      script: `${ORDERS}
if (!input.order_id && !input.email) return { error: 'Give order_id or email.' };
const byId = orders.filter((o) => same(o.id, input.order_id));
const found = byId.length > 0 ? byId : orders.filter((o) => same(o.email, input.email));
if (found.length === 0) return { note: '(no such order; ask the customer for its id)' };
return found
  .map((o) => 'Order ' + o.id + ': ' + o.item + ', $' + o.total + ', ' + o.email + ', tracking_id ' + o.tracking)
  .join('\\n');`,
    },
    {
      kind: 'script',
      name: 'carrier_track',
      description: "Get a parcel's status.",
      parameters: { tracking_id: text },
      example: { tracking_id: 'TR900' },
      aliases: ['track'],
      vars: ['orders'],
      reach: "Brings the carrier's words into the chat",
      key_argument: 'tracking_id',
      verb: 'Track',
      script: `${ORDERS}
const order = orders.find((o) => same(o.tracking, input.tracking_id));
if (!order) return { error: 'No such parcel. Take the tracking_id from lookup_order.' };
return 'Parcel ' + order.tracking + ' is ' + order.shipment + '.';`,
    },
    {
      ...keepsRecords,
      name: 'issue_refund',
      description: 'Refund dollars on an order.',
      parameters: { order_id: text, amount: { type: 'number', minimum: 0.01 }, reason: text },
      example: { order_id: 'B7', amount: 20, reason: 'lost' },
      aliases: ['refund'],
      parameter_aliases: { id: 'order_id', order: 'order_id', value: 'amount' },
      vars: ['orders'],
      effect: 'irreversible',
      reach: 'Pays out money',
      key_argument: 'amount',
      verb: 'Refund',
      script: `${THE_ORDER}
${records('refunds')}
const cents = Math.round(input.amount * 100);
const paid = records.filter((r) => r.order === order.id).reduce((sum, r) => sum + r.cents, 0);
// The rule sums one chat. The records also catch a refund split over several chats.
const left = Math.min(order.total, 100) * 100 - paid;
if (cents > left) {
  return { error: 'At most $' + left / 100 + ' more can be refunded on ' + order.id + '. Use escalate_to_human.' };
}
await record({ order: order.id, cents, reason: input.reason });
return 'Refunded $' + (cents / 100).toFixed(2) + ' on order ' + order.id + '.';`,
    },
    {
      ...keepsRecords,
      name: 'escalate_to_human',
      description: 'Hand the case to a person.',
      parameters: { summary: text },
      example: { summary: 'B7 is lost and worth $180' },
      aliases: ['escalate'],
      reach: "Takes a colleague's time",
      key_argument: 'summary',
      verb: 'Escalate',
      script: `${records('cases')}
const id = 'C' + (records.length + 1);
await record({ id, summary: input.summary });
return 'Opened case ' + id + '. A person will take over.';`,
    },
    {
      ...keepsRecords,
      name: 'close_ticket',
      description: 'Close a solved ticket.',
      parameters: { order_id: text, resolution: text },
      example: { order_id: 'B7', resolution: 'refunded' },
      vars: ['orders'],
      reach: 'Closes a ticket, which can be reopened',
      key_argument: 'order_id',
      verb: 'Close',
      script: `${THE_ORDER}
${records('tickets')}
await record({ order: order.id, resolution: input.resolution });
return 'Closed the ticket for order ' + order.id + '.';`,
    },
  ],
  rules: [
    {
      action: 'deny',
      tool: 'issue_refund',
      when: [{ arg: 'amount', op: '>', value: 100, total: true }],
      reason: 'Refunds over $100 in all need a person. Use escalate_to_human.',
    },
  ],
  vars: [
    {
      kind: 'literal',
      name: 'orders',
      description: 'Invented orders',
      value: JSON.stringify(orders),
    },
  ],
  limits: { tool_calls: 10, tokens: 40_000, seconds: 120, exit_tool: 'escalate_to_human' },
  // It works on orders, so a map of the user's files would only distract it.
  aids: { briefing: false },
});
