import type { RequestListener } from 'node:http';
import sirv from 'sirv';
import { securityHeaders } from '../core/content-policy';

/** Answers requests with the built app in `folder`. */
export function siteHandler(folder: string): RequestListener {
  return sirv(folder, {
    // Looks each file up when it is asked for, so that an upgrade under a running server is seen.
    dev: true,
    etag: true,
    setHeaders(response, pathname) {
      const path = pathname.slice(1);
      for (const [name, value] of Object.entries(securityHeaders(path))) {
        response.setHeader(name, value);
      }
      // An asset's name holds the hash of its content.
      const lasting = path.startsWith('assets/');
      response.setHeader('Cache-Control', lasting ? 'max-age=31536000, immutable' : 'no-cache');
    },
  });
}
