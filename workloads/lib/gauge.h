#pragma once

// Under the harness, watches for three sampling periods and enters the share of them that was
// taken in the truth. Its samples are warm-up.
void ft_warm_up_gauge(void);
