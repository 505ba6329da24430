export async function showDuel() {}
