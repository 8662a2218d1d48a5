A = [2, 1; 1, 2];
b = [1; 10];
start = [0; 0];
SWEEPS = 3;

%% Your part.
c = start;
history = zeros(SWEEPS, numel(b));
for k = 1:SWEEPS
  % One sweep. MATLAB counts from 1, so c(1) here is SweepLab's c0.
  for i = 1:numel(b)
    c(i) = c(i) + 0;  % Work out the new force here.
  end
  history(k, :) = c;
end

%% This prints your answer. Save that in a text file, as `diary answer.txt` does.
% To check it, open your scene in SweepLab, and drop answer.txt on the window.
fprintf('sweep%s\n', sprintf(',c%d', 0:numel(b) - 1));
for k = 1:SWEEPS
  fprintf('%d%s\n', k, sprintf(',%.15g', history(k, :)));
end
