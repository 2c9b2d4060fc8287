/** The build puts a worker here if it downloads models. */
export const ONLINE_WORKERS = 'assets/online/';

const policy = (connect: string) =>
  [
    "default-src 'none'",
    "script-src 'self' 'wasm-unsafe-eval'",
    "worker-src 'self'",
    // Svelte and the editor set styles inline. With no remote image or font, a style can fetch nothing.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' blob: data:",
    "font-src 'self' data:",
    "manifest-src 'self'",
    `connect-src 'self' blob: data:${connect}`,
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');

/** Mirrors, model servers, MCP servers and web tools are at addresses that the user names later. */
export const pagePolicy = policy(' https: http:');

/**
 * The headers for a file of the app, by its path from the app's root. A worker obeys the policy that
 * comes with its own script, not the page's, so those that run code or parse files reach no other host.
 */
export function securityHeaders(path: string): Record<string, string> {
  const sealed = path.endsWith('.js') && !path.startsWith(ONLINE_WORKERS);
  return {
    'Content-Security-Policy': `${sealed ? policy('') : pagePolicy}; frame-ancestors 'self'`,
    'Referrer-Policy': 'no-referrer',
    'X-Content-Type-Options': 'nosniff',
    'X-DNS-Prefetch-Control': 'off',
  };
}
