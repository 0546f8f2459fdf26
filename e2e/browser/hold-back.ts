/** Keeps a file of the app from arriving until the returned function is called. */
export async function holdBackFile(page, name: string) {
  let release;
  const promise = new Promise((resolve) => (release = resolve));
  await page.context().route(`**/${name}`, (route) => promise.then(() => route.continue()).catch(() => {}));
  return release;
}

/** Holding back a worker's code keeps its work under way for as long as a test needs. */
export const holdBack = (page, worker: string) => holdBackFile(page, `${worker}.worker*`);
