packages:
  - packages/*
  - apps/*
  - scripts

catalog:
  hono: ^4
  yaml: ^2.9.1
  zod: ^4.6.7

allowBuilds:
  pnpm: true
