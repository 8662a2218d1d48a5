scene.x = [0, 0; 1, 0];
scene.v = zeros(2, 2);
scene.free = 2;
ITERATIONS = 3;

%% Your part.
% Minimise E = (x - y)' M (x - y) / 2 + h^2 U over the free points. The free position is
% y = scene.x + h scene.v + h^2 g, and U adds up k (l - L)^2 / 2 for each spring of length l.
x = scene.x;
history = zeros(ITERATIONS, 2 * numel(scene.free));
for iteration = 1:ITERATIONS
  % 1. Work out the gradient of E, and its Hessian H.
  % 2. Solve H delta = -gradient, in the rows and columns of the free points.
  % 3. Move those points by delta.
  history(iteration, :) = reshape(x(scene.free, :)', 1, []);
end

%% This prints what SweepLab checks, which counts points from 0. Save it in a text file.
fprintf('iteration%s\n', sprintf(',x%d,y%d', [scene.free, scene.free]' - 1));
for iteration = 1:ITERATIONS
  fprintf('%d%s\n', iteration, sprintf(',%.15g', history(iteration, :)));
end
