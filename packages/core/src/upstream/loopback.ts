/** Takes an IPv6 address with or without the brackets that it has in a URL. */
export function isLoopback(hostname: string): boolean {
  return /^(?:localhost|127\.[\d.]+|::1|\[::1\])$/.test(hostname);
}
