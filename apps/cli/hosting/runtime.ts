/** Imports a part of the runtime, after making it run on Pi's bundle, which starts sooner than Pi's library. */
export async function onPiBundle<Module>(recipeDir: string | undefined, load: () => Promise<Module>): Promise<Module> {
  const { usePiBundle } = await import("../../../runtime/pi-bundle.js");
  await usePiBundle(recipeDir);
  return load();
}
