-- One row per term, or pair of neighbouring words, that the model knows: its weights in whole hundredths.
select * from read_parquet($sentiment_weights)
