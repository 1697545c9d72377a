// What a user of the JavaScript driver writes. Arguments: the package, the server's address, a user and a password.
import assert from 'node:assert/strict';

const [driverPackage, url, user, password] = process.argv.slice(2);
const { driver, process: { AnonymousTraversalSource, P, statics: __ } } = (await import(driverPackage)).default;

for (const mimeType of ['application/vnd.graphbinary-v1.0', 'application/vnd.gremlin-v3.0+json', 'application/vnd.gremlin-v2.0+json']) {
  const options = { mimeType, authenticator: new driver.auth.PlainTextSaslAuthenticator(user, password) };
  const connection = new driver.DriverRemoteConnection(url, options);
  const g = AnonymousTraversalSource.traversal().withRemote(connection);

  assert.deepEqual(await g.V().has('name', 'saturn').in_('father').in_('father').values('name').toList(), ['hercules']);
  assert.equal((await g.V().has('age', P.gt(4000)).where(__.out('lives')).toList()).length, 2);
  assert.match((await g.E().hasLabel('battled').values('place').next()).value, /^POINT/);
  assert.equal((await g.V().repeat(__.both()).times(3).path().limit(200).toList()).length, 200);
  await g.addV('js').iterate();

  for (const ending of ['commit', 'rollback']) {
    const tx = g.tx();
    await tx.begin().addV('js').iterate();
    await tx[ending]();
  }
  await assert.rejects(g.V().fail('no').toList(), { statusCode: 595 });
  await connection.close();

  const session = new driver.Client(url, { ...options, session: crypto.randomUUID() });
  await session.submit("x = g.V().has('name', who).next()", { who: 'saturn' });
  assert.equal((await session.submit("g.V(x).values('age')")).first(), 10000);
  await session.close();
}

const stranger = new driver.Client(url, { authenticator: new driver.auth.PlainTextSaslAuthenticator(user, 'wrong') });
await assert.rejects(stranger.submit('g.V()'), { statusCode: 401 });
await stranger.close();
