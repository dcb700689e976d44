const channel = new BroadcastChannel('workspaces');

/** Tells the other tabs that a site's workspace was written to. Without a site: every workspace. */
export function announceWorkspace(site?: string): void {
  channel.postMessage({ site });
}

export function onWorkspaceChanged(site: string, listener: () => void): () => void {
  const relay = ({ data }: MessageEvent<{ site?: string }>): void => {
    if ((data.site ?? site) === site) listener();
  };
  channel.addEventListener('message', relay);
  return () => channel.removeEventListener('message', relay);
}
