export async function showRules() {}
