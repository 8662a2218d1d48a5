scene.x = [0, 0; 1, 0];
scene.v = zeros(2, 2);
scene.free = 2;
FRAMES = 3;

%% Your part.
% Row i of x and of v belongs to point i. A link joins the points a and b in a row of scene.pairs.
% With e = x(b, :) - x(a, :), and d its length in scene.length, its error is C = (d^2 - |e|^2) / (2 |e|).
x = scene.x;
v = scene.v;
history = zeros(FRAMES, 2 * numel(scene.free));
for frame = 1:FRAMES
  % 1. Add h g to the velocity of each free point.
  % 2. Starting from zero forces, sweep over the links in order, scene.sweeps times.
  % 3. Move each point by h times its new velocity.
  history(frame, :) = reshape(x(scene.free, :)', 1, []);
end

%% This prints what SweepLab checks, which counts points from 0. Save it in a text file.
fprintf('frame%s\n', sprintf(',x%d,y%d', [scene.free, scene.free]' - 1));
for frame = 1:FRAMES
  fprintf('%d%s\n', frame, sprintf(',%.15g', history(frame, :)));
end
