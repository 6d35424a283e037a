// JavaScript Promise Integration, which not every browser has and TypeScript does not know.
declare namespace WebAssembly {
  const Suspending: (new (body: (...values: unknown[]) => unknown) => ImportValue) | undefined;
  const promising:
    ((entry: (...values: number[]) => number) => (...values: number[]) => Promise<number>) |
    undefined;
}
