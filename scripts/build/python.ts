export function stagePythonComponent(): void {}
